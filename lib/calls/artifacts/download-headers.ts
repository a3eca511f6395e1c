import { create as contentDisposition } from "content-disposition";

/** A stranger's file must never open as a page of this origin, so only media that can hold no script keeps its type. */
export function downloadHeaders(name: string, mediaType: string): Record<string, string> {
  const isInert = /^(image\/(png|jpeg|gif|webp)|(audio|video)\/[\w.-]+|application\/(pdf|zip))$/i.test(
    mediaType,
  );
  return {
    "content-type": isInert ? mediaType : "application/octet-stream",
    "content-disposition": contentDisposition(name.toWellFormed() || "file"),
    "cache-control": "no-store",
  };
}
