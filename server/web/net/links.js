/** The site's root, wherever a reverse proxy has put it. */
export const ROOT = new URL("../../", import.meta.url);

/** What this tab's address names. The token is in the fragment, which no server or log sees. */
export function here() {
  const table = location.pathname.slice(ROOT.pathname.length).match(/^t\/([^/]+)/)?.[1];
  return { table, token: decoded(location.hash.slice(1)).trim() };
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * @param {string} table
 * @param {string} token
 * @param {string} [root] The server's public address, where it has one.
 */
export function tableLink(table, token, root = ROOT.href) {
  return `${root.replace(/\/$/, "")}/t/${table}#${token}`;
}

/** @param {string} link */
export function onlyWorksHere(link) {
  return /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(link).hostname);
}
