import { addPlanAndApply } from "./apply";
import { addBackup } from "./backup";
import { addCheck } from "./check";
import { addDemo } from "./demo";
import { addEval } from "./eval";
import { addInit } from "./init";
import { addPull } from "./pull";
import { addPush } from "./push";
import { addResetPassword } from "./reset-password";
import { addRestore } from "./restore";
import { addRotateSecret } from "./rotate-secret";
import { addRun } from "./run";
import { addSearch } from "./search";
import { addStart } from "./start";
import { addTest } from "./test";

export const COMMANDS = [
  addStart,
  addDemo,
  addInit,
  addCheck,
  addRun,
  addTest,
  addEval,
  addSearch,
  addPush,
  addPull,
  addPlanAndApply,
  addResetPassword,
  addBackup,
  addRestore,
  addRotateSecret,
];
