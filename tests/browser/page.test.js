// The learner's page in Chromium. The suites are imported here so that they share one browser.

import "./page/growing.js";
import "./page/journeys.js";
import "./page/running.js";
import "./page/exercises.js";
import "./page/stepping.js";
import "./page/saving.js";
import "./page/playing.js";
import "./page/reading.js";
import "./page/answering.js";
import "./page/books.js";
import "./page/searching.js";
import "./page/changing.js";
import "./page/downloading.js";
import "./page/previewing.js";
