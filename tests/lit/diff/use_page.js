{
  const said = [];
  const one = selector => document.querySelector(selector);
  const all = selector => [...document.querySelectorAll(selector)].filter(node => node.offsetParent);
  const text = selector => one(selector).textContent;
  const press = key => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));

  said.push(`title: ${text("h1")}`);
  said.push(`passes: ${all("nav button").map(button => button.firstChild.data).join(" | ")}`);
  said.push(`warnings: ${all("nav p").length}`);
  said.push(`verdict: ${text("#verdict")}`);
  said.push(`elements from the input: ${document.querySelectorAll("img, b").length}`);

  one("td + td.rewired .value:not(.definition)").dispatchEvent(new MouseEvent("mouseover", {bubbles: true}));
  said.push(`lit: ${all(".lit").map(node => node.textContent).join(" ")}, ${all(".lit.definition").length} definition`);

  press("k");
  said.push(`after k: ${text("h2")}, ${text("#verdict")}`);
  press("n");
  said.push(`after n: ${text("tr.found")}`);
  said.push(`fetch is shown: ${text("#view").includes("fetch")}`);

  press("/");
  document.activeElement.value = "FETCH";
  press("Enter");
  said.push(`after a search: ${text("#status")}, ${text("tr.found")}`);

  one("#idle").click();
  said.push(`with idle ones: ${all("nav button").length}`);
  document.documentElement.textContent = `\n${said.join("\n")}\n`;
}
