/** The text in the far-models figures that a reader cannot read, with the reason for each. */
[...document.querySelectorAll("figure.far")].flatMap((figure) => {
  const frame = figure.getBoundingClientRect();
  const walker = document.createTreeWalker(figure, NodeFilter.SHOW_TEXT);
  const [pieces, faults] = [[], []];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const [text, holder] = [node.data.trim(), node.parentElement];
    if (!text || holder.closest("select, title, details:not([open])")) continue;
    const range = new Range();
    range.selectNode(node);
    const boxes = [...range.getClientRects()].filter(({ width }) => width > 1);
    const clips = getComputedStyle(holder).overflowX !== "visible";
    if (!boxes.length) faults.push(`hidden: ${text}`);
    else if (clips && holder.scrollWidth > holder.clientWidth + 1) faults.push(`cut: ${text}`);
    for (const box of boxes) {
      if (box.left < frame.left || box.right > frame.right) faults.push(`outside: ${text}`);
      pieces.push({ text, box });
    }
  }
  pieces.forEach((one, place) => {
    for (const other of pieces.slice(0, place)) {
      const [a, b] = [one.box, other.box];
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1.5 && down > 0.35 * Math.min(a.height, b.height)) {
        faults.push(`overprinted: ${one.text} and ${other.text}`);
      }
    }
  });
  return faults.map((fault) => `${figure.ariaLabel}: ${fault}`);
});
