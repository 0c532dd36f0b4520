said.push(`title: ${text("h1")}`);
said.push(`passes: ${all("nav button").map(button => button.firstChild.data).join(" | ")}`);
said.push(`warnings: ${all("nav p").length}`);
said.push(`verdict: ${text("#verdict")}`);

one(".op.rewired .value:not(.definition)").dispatchEvent(new MouseEvent("mouseover", {bubbles: true}));
said.push(`lit: ${all(".lit").map(node => node.textContent).join(" ")}, ${all(".lit.definition").length} definition`);

all("#view .op").pop().click();
said.push(`in full: ${text(".whole")}`);
said.push(`elements from the input: ${document.querySelectorAll("img, b").length}`);
press("Escape");

press("k");
said.push(`after k: ${text("h2")}, ${text("#verdict")}`);
press("n");
said.push(`after n: ${text(".op.found")}`);
said.push(`fetch is shown: ${text("#view").includes("fetch")}`);

press("/");
document.activeElement.value = "FETCH";
press("Enter");
said.push(`after a search: ${text("#status")}, ${text(".op.found")}`);

one("#idle").click();
said.push(`with idle ones: ${all("nav button").length}`);
finish();
