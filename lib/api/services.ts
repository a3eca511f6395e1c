import type { StudyServices } from "@/lib/insights/demand/studies";
import type { ReleaseServices } from "@/lib/releases/services";

export type ApiServices = ReleaseServices & StudyServices;
