import type { Named } from "@/lib/sample/story/choose-names";
import type { SkillDocumentInput } from "@/lib/skills/document";
import { loadOrder, orderStatus, refundOrder, returnPolicy, trackParcel } from "./order-skills";
import {
  checkDiscount,
  checkStock,
  deliveryQuote,
  findProduct,
  salesReport,
  searchProducts,
} from "./shop-skills";
import { unusedSkills } from "./unused-skills";

/** The first version of each, with a skill that is called ahead of its callers. */
export function sampleSkills(named: Named): SkillDocumentInput[] {
  const used = [
    loadOrder,
    orderStatus,
    trackParcel,
    refundOrder,
    returnPolicy,
    searchProducts,
    findProduct,
    checkStock,
    deliveryQuote,
    checkDiscount,
    salesReport,
  ];
  return [...used.map((build) => build(named)), ...unusedSkills(named)];
}
