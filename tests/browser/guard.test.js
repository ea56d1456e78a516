import { newFile } from "./support/files.js";
import { browserTest } from "./support/harness.js";
import { until } from "./support/reader.js";
import { dirname } from "node:path";

browserTest("the guard on every test notices each kind of fault", async (reader, profile) => {
  const provoke = async (fault, act, ...args) => {
    await reader.page.evaluate(act, ...args);
    await until(fault, () => profile.faults.some((seen) => fault.test(seen)));
    profile.faults.length = 0;
  };
  await reader.open();
  await provoke(/shown: NaN%/, () => document.querySelector("h1").append("NaN%"));
  await provoke(/script-src.* blocked inline/, () =>
    document.head.append(Object.assign(document.createElement("script"), { text: "0" })),
  );

  // The site's own policy would stop these before the guard saw them.
  await reader.page.goto((await profile.host(dirname(newFile("index.html", "<!doctype html>")))).url);
  await provoke(/uncaught: .*on purpose/, () =>
    document.head.append(Object.assign(document.createElement("script"), { text: "throw Error('on purpose')" })),
  );
  profile.origins.delete(new URL(profile.site.url).origin);
  await provoke(/request to/, (url) => void (new Image().src = `${url}icon.svg`), profile.site.url);
});
