// Unpacks the data. Where that fails, or scripts are off, the page stays the plain document.

const unzipping = new DecompressionStream("gzip");
// Before the body is read, or the document would be laid out and shown for nothing.
document.documentElement.classList.add("has-script");

/** @returns {Promise<Data>} */
async function unpacked() {
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const zipped = atob(document.getElementById("data")?.textContent ?? "");
  const bytes = new Uint8Array(zipped.length).map((_, at) => zipped.charCodeAt(at));
  return new Response(new Blob([bytes]).stream().pipeThrough(unzipping)).json();
}

export const data = await unpacked().catch((error) => {
  document.documentElement.classList.remove("has-script");
  throw error;
});
