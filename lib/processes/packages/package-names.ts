import { normalName } from "./requirement";

/** Well-known packages that are imported by another name. */
const PACKAGE_OF = new Map(
  Object.entries({
    bs4: "beautifulsoup4",
    Crypto: "pycryptodome",
    cv2: "opencv-python-headless",
    dateutil: "python-dateutil",
    docx: "python-docx",
    dotenv: "python-dotenv",
    fitz: "pymupdf",
    git: "gitpython",
    googleapiclient: "google-api-python-client",
    jwt: "pyjwt",
    magic: "python-magic",
    mpl_toolkits: "matplotlib",
    PIL: "pillow",
    pkg_resources: "setuptools",
    pptx: "python-pptx",
    skimage: "scikit-image",
    sklearn: "scikit-learn",
    slugify: "python-slugify",
    yaml: "pyyaml",
  }),
);

/** Any Python gets these by importing them. */
export const IMPLIED = ["requests", "httpx"];

/** Published scripts count on finding these installed. No other name is guessed, since anyone may have registered it. */
export const IMPLIED_FOR_SCRIPTS = (
  "beautifulsoup4 click defusedxml imageio jinja2 jsonschema lxml markdown matplotlib networkx numpy openpyxl " +
  "pandas pdf2image pdfplumber pillow pydantic pypdf python-dateutil python-docx python-dotenv python-pptx pyyaml " +
  "reportlab rich scikit-learn scipy seaborn six tabulate tqdm xlsxwriter"
).split(" ");

/** The package that most likely holds a module. */
export function packageOf(module: string): string {
  return PACKAGE_OF.get(module) ?? normalName(module);
}
