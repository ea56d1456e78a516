// Fits each embedded figure's frame to its content.
addEventListener("message", ({ data, source }) => {
  if (data?.type !== "eigencurve:height") return;
  for (const frame of document.querySelectorAll("iframe")) {
    if (frame.contentWindow === source) frame.style.height = `${Number(data.height)}px`;
  }
});

// An embed never stores the site, so this page does, to be readable offline. Where that is refused, it works online.
addEventListener("load", () => navigator.serviceWorker?.register("sw.js").catch(() => {}));
