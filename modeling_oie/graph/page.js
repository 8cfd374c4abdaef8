// Only the chosen node's surroundings are drawn, so the size of the graph does not slow the page.
const MOST_DRAWN = 32, PAGE_OF_FACTS = 100, MOST_MATCHES = 30;
const byId = (id) => document.getElementById(id);
const graph = JSON.parse(byId("graph").textContent);
const nodes = graph.nodes.map(([label, kind, aliases]) => (
  { label, kind, aliases, edges: [], searched: [label, ...aliases].join("\n").toLowerCase() }
));
for (const [from, to, relation, note, sentence, isLink] of graph.edges) {
  const edge = { from: nodes[from], to: nodes[to], relation, note, sentence, isLink };
  for (const node of new Set([edge.from, edge.to])) node.edges.push(edge);
}
const byDegree = (one, other) => other.edges.length - one.edges.length;
const ranked = [...nodes].sort(byDegree);
const view = byId("view");
let box = [0, 0, 1, 1];

function add(parent, tag, text = "", attributes = {}) {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  element.textContent = text;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function addButton(parent, node) {
  add(parent, "button", node.label).onclick = () => choose(node);
}

function surroundings(focus) {
  const shown = new Set([focus]);
  for (const node of shown) {
    const near = node.edges.map((edge) => (edge.from === node ? edge.to : edge.from)).sort(byDegree);
    for (const other of near) if (shown.size < MOST_DRAWN) shown.add(other);
  }
  // In a small graph there is room for the parts that are not connected, too.
  return [...(nodes.length <= MOST_DRAWN ? nodes : shown)];
}

function layOut(shown, pairs) {
  shown.forEach((node, at) => {
    [node.x, node.y] = [Math.cos(at * 2.4), Math.sin(at * 2.4)].map((part) => part * 60 * Math.sqrt(at));
  });
  const push = (one, other, force) => {
    const [x, y] = [(one.x - other.x) / 1.6, one.y - other.y], distance = Math.hypot(x, y) || 1;
    const step = Math.max(-20, Math.min(20, force(distance))) / distance;
    one.x += x * step; one.y += y * step; other.x -= x * step; other.y -= y * step;
  };
  for (let heat = 1; heat > 0; heat -= 1 / 400) {
    for (const one of shown) for (const other of shown) push(one, other, (gap) => heat * (15000 / gap ** 2 - gap / 2500));
    for (const [edge] of pairs) push(edge.from, edge.to, (gap) => heat * (120 - gap) / 6);
  }
}

function draw(focus) {
  const shown = surroundings(focus), pairs = new Map(), drawing = byId("drawing");
  for (const node of shown) {
    for (const edge of node.edges.filter((edge) => edge.from === node && shown.includes(edge.to))) {
      const key = [shown.indexOf(node), shown.indexOf(edge.to), Boolean(edge.note)].join();
      pairs.set(key, pairs.get(key) ?? []).get(key).push(edge);
    }
  }
  layOut(shown, [...pairs.values()]);
  drawing.replaceChildren();
  const short = (text) => (text.length > 30 ? `${text.slice(0, 29)}…` : text);
  for (const edges of pairs.values()) {
    const { from, to, relation, note, isLink } = edges[0], bend = note ? 0.25 : 0.08;
    const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2], [dx, dy] = [(to.y - from.y) * bend, (from.x - to.x) * bend];
    const group = add(drawing, "g", "", { class: `edge ${note ? "qualified" : isLink ? "link" : ""}` });
    add(group, "title", edges.slice(0, 10).map((edge) => `${edge.relation} ${edge.note}`).join("\n"));
    add(group, "path", "", { d: `M${from.x} ${from.y} Q${x + dx} ${y + dy} ${to.x} ${to.y}`, "marker-end": "url(#arrow)" });
    const label = short(relation) + (edges.length > 1 ? ` +${edges.length - 1}` : "");
    if (!isLink) add(group, "text", label, { x: x + dx / 2, y: y + dy / 2 });
  }
  for (const node of shown) {
    const group = add(drawing, "g", "", { class: `node ${node.kind} ${node === focus ? "focus" : ""}` });
    add(group, "title", node.label);
    add(group, "circle", "", { cx: node.x, cy: node.y, r: 7 });
    add(group, "text", short(node.label), { x: node.x, y: node.y - 12 });
    group.onclick = () => choose(node);
  }
  const [xs, ys] = ["x", "y"].map((axis) => shown.map((node) => node[axis]));
  const [left, top] = [Math.min(...xs, -250) - 110, Math.min(...ys, -150) - 40];
  look([left, top, Math.max(...xs, 250) + 110 - left, Math.max(...ys, 150) + 30 - top]);
}

function look(newBox) {
  view.setAttribute("viewBox", (box = newBox).join(" "));
}

function listFacts(edges) {
  for (const edge of edges.slice(0, PAGE_OF_FACTS)) {
    const item = add(byId("facts"), "li"), [sentence, source] = graph.sentences[edge.sentence];
    addButton(item, edge.from);
    add(item, "span", ` ${edge.relation} `);
    if (edge.to.kind !== "event") addButton(item, edge.to);
    if (edge.note) add(item, "em", ` (${edge.note})`);
    add(item, "small", source ? `${sentence} (${source})` : sentence);
  }
  byId("more").hidden = edges.length <= PAGE_OF_FACTS;
  byId("more").onclick = () => listFacts(edges.slice(PAGE_OF_FACTS));
}

function choose(node) {
  byId("title").textContent = node.label;
  byId("aliases").textContent = node.aliases.length ? `Also: ${node.aliases.join(", ")}` : "";
  byId("matches").replaceChildren();
  byId("facts").replaceChildren();
  listFacts([...node.edges].sort((one, other) => one.isLink - other.isLink));
  draw(node);
}

const matching = (query) => (query ? ranked.filter((node) => node.searched.includes(query)) : []);
byId("search").oninput = ({ target }) => {
  const query = target.value.trim().toLowerCase(), found = matching(query), list = byId("matches");
  list.replaceChildren();
  for (const node of found.slice(0, MOST_MATCHES)) addButton(add(list, "li"), node);
  if (query) add(add(list, "li"), "small", `${found.length.toLocaleString("en")} found`);
};
byId("search").onkeydown = ({ key }) => key === "Enter" && byId("matches").querySelector("button")?.click();
view.onwheel = (event) => {
  event.preventDefault();
  const [x, y, width, height] = box, change = Math.sign(event.deltaY) * 0.1;
  look([x - width * change / 2, y - height * change / 2, width * (1 + change), height * (1 + change)]);
};
view.onpointermove = ({ buttons, movementX, movementY }) => {
  const scale = view.getScreenCTM().a;
  if (buttons) look([box[0] - movementX / scale, box[1] - movementY / scale, box[2], box[3]]);
};
byId("summary").textContent = `${nodes.length.toLocaleString("en")} nodes, ${graph.edges.length.toLocaleString("en")} edges`;
if (nodes.length) choose(ranked[0]);
