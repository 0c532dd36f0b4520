// What the scripts that work the page share. They say what is on the screen, and then finish.
const said = [];
const one = selector => document.querySelector(selector);
const all = selector => [...document.querySelectorAll(selector)].filter(node => node.offsetParent);
const text = selector => one(selector).textContent;
const press = key => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
const finish = () => document.documentElement.textContent = `\n${said.join("\n")}\n`;
