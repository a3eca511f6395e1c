export { loadYaml as default } from "./load-yaml";
