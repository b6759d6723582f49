/** What the Content-Security-Policy asks of a style sheet that a script adds. The server writes it into the page. */
export const styleNonce = document.querySelector<HTMLMetaElement>("meta[property=csp-nonce]")?.nonce ?? "";
