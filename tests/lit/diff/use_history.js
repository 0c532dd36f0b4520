const look = node => `${node.textContent} [${node.className}]`;
said.push(`opens at: ${text("h2")}`);
press("k");
said.push(`verdict: ${look(one("#verdict"))}`);
said.push(...all("#rewrites li").map(node => `rewrite: ${look(node)}`));
said.push(`colours: ${new Set(all("#rewrites li").map(node => getComputedStyle(node).color)).size}`);
said.push(`in the list: ${look(one("nav [aria-current] .trusted"))}`);
said.push(`heights of an op: ${new Set(all("#view .op").map(node => Math.round(node.getBoundingClientRect().height))).size}`);

press("/");
document.activeElement.value = 'add_(phi_kernel)"';
press("Enter");
said.push(`found in: ${text("h2")}, ${text("#status")}, ${all(".matches").map(node => node.textContent).join("")}`);
one("#search").value = "tanh";
press("Enter");
said.push(`round the end: ${text("h2")}`);
press("Escape");
press("h");
said.push(`dead: ${all("#events h4").map(node => node.textContent).join(" | ")}`);

all("nav button").pop().click();
all("#view .op").find(node => node.textContent.startsWith("(%6)")).click();
said.push(text("#traced"), ...all("#events > :not(.whole)").map(node => `${node.dataset.mark ?? ":"} ${node.textContent}`));
one("#events .removed").click();
said.push(`a click there: ${text("h2")}, ${text(".op.found")}`);
finish();
