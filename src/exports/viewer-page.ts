import { escapeUTF8 } from 'entities';

export interface ViewerPage {
  title: string;
  /** Content-policy sources for the one script and the styles. Nothing else may load or run. */
  scriptSource: string;
  styleSource: string;
  /** Trusted markup. */
  head: string;
  body: string;
}

/** The page around the viewer, in VS Code and in a report. */
export function viewerPage({ title, scriptSource, styleSource, head, body }: ViewerPage): string {
  const policy = [
    "default-src 'none'",
    `script-src ${scriptSource}`,
    // KaTeX lays formulas out with style attributes.
    `style-src ${styleSource} 'unsafe-inline'`,
    'font-src data:',
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeUTF8(title)}</title>
${head}
</head>
<body>
<div id="root"></div>
${body}
</body>
</html>
`;
}
