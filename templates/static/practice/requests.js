// Talking to the server, and to a screen reader.

let queue = Promise.resolve();

// One request at a time, in order, so that an old draft never lands on a newer one.
export function inTurn(work) {
  const trouble = document.getElementById("trouble");
  queue = queue.then(work).then(
    () => trouble.replaceChildren(),
    (error) => { trouble.textContent = error.message; },
  );
}

export async function fetched(address, fields) {
  const options = fields ? { method: "POST", body: new URLSearchParams(fields) } : {};
  const response = await fetch(address, options).catch(() => {
    throw new Error("deltak is not answering. Start it again in your terminal.");
  });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) throw new Error(page.getElementById("fault")?.textContent ?? response.statusText);
  return page;
}

export function announce(text) {
  document.getElementById("announcer").textContent = text.replace(/\s+/g, " ").trim();
}
