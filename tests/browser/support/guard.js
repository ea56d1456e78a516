// What no test may see: a breach of the security policy, an uncaught error, a request to another origin, or a
// non-number on screen.

/** Runs in every document and frame, before its own scripts. */
function watchDocument() {
  const complain = (text) => console.error(`guard: ${text}`);
  addEventListener("securitypolicyviolation", (event) =>
    complain(`${event.violatedDirective} blocked ${event.blockedURI}`),
  );
  const inspect = (node) => {
    if ((node.parentElement ?? node).closest?.("script, style")) return;
    if (node.nodeType !== Node.TEXT_NODE) node.childNodes.forEach(inspect);
    const text = node.nodeType === Node.TEXT_NODE ? node.data : node.getAttribute?.("aria-label");
    if (/\b(NaN|undefined|Infinity|inf)\b/.test(text ?? "")) complain(`shown: ${text}`);
  };
  new MutationObserver((changes) =>
    changes.forEach((change) => (change.type === "childList" ? change.addedNodes : [change.target]).forEach(inspect)),
  ).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ["aria-label"] });
}

/** Adds each fault of `page` to `faults`. `origins` are the ones that it may ask for files. */
export async function guard(page, origins, faults) {
  await page.evaluateOnNewDocument(watchDocument);
  page.on("console", (message) => message.text().startsWith("guard: ") && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(`uncaught: ${error?.message}`));
  page.on("request", (request) => {
    const { protocol, origin } = new URL(request.url());
    if (protocol.startsWith("http") && !origins.has(origin)) faults.push(`request to ${request.url()}`);
  });
}
