// The report's page, in one headless browser. scripts/test-page runs this.
import "./tables.mjs";
import "./player.mjs";
import "./stepper.mjs";
import "./paper.mjs";
