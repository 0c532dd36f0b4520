// Says the last program of a log as the page has rebuilt it from each step's changes.
said.push("{", ...programOf(steps.findLast(step => !isIdle(step)), 1), "}");
finish();
