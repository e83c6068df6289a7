// A part imports its styles, and esbuild writes them beside its script.
declare module "*.css";
