// Talking to the server, and to a screen reader.

let queue = Promise.resolve();

// One request at a time, in order. What `work` throws is shown until some work succeeds.
export function inTurn(work) {
  const trouble = document.getElementById("trouble");
  const say = (text) => { if (trouble.textContent !== text) trouble.textContent = text; };
  queue = queue.then(work).then(() => say(""), (error) => say(error.message));
}

// Which problem or mock exam a page is of, if any.
export const workOf = (page) => page.querySelector("h1").dataset.work;

// This page as the server would send it now.
export async function freshPage() {
  const page = await fetched(location.pathname).catch((error) => {
    if (error.status !== 404) throw error;
  });
  if (page && [undefined, workOf(page)].includes(workOf(document))) return page;
  throw new Error("deltak has gone on to other problems. Copy your text, or start it again as before.");
}

export async function posted(address, fields) {
  const token = (page) => page.querySelector("[name=token]").value;
  const body = new URLSearchParams(fields);
  body.set("token", token(document));
  try {
    return await fetched(address, { method: "POST", body });
  } catch (error) {
    if (error.status !== 403) throw error;
  }
  // Each run of deltak has its own token, which only a page from this address can read.
  body.set("token", token(await freshPage()));
  for (const field of document.querySelectorAll("[name=token]")) field.value = body.get("token");
  return fetched(address, { method: "POST", body });
}

export async function fetched(address, options) {
  let response, text;
  try {
    response = await fetch(address, options);
    text = await response.text();
  } catch {
    throw new Error(`deltak is not answering. Keep this page open, and start it again with --port ${location.port}.`);
  }
  const page = new DOMParser().parseFromString(text, "text/html");
  if (response.ok) return page;
  const message = page.getElementById("fault")?.textContent ?? response.statusText;
  throw Object.assign(new Error(message), { status: response.status });
}

export function announce(text) {
  document.getElementById("announcer").textContent = text.replace(/\s+/g, " ").trim();
}
