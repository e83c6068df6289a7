// What only a page with pictures, formulas, diagrams or tabs needs. Its `<head>` links the styles.

import "./figures.css";

export { wireTabs } from "./tabs.ts";
export { wireZoom } from "./zoom.ts";
