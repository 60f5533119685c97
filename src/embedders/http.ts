import { Agent, EnvHttpProxyAgent, fetch, Pool, type RequestInit, type Response } from 'undici';

interface HttpClient {
  fetch(url: URL, init?: RequestInit): Promise<Response>;
  /** Why a request or its body failed, as a clause that holds no credentials. */
  explain(error: unknown): string;
}

const CONNECT_MS = 5_000;
const SILENCE_MS = 120_000;

export const NO_ANSWER = 'no answer came in time';
const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the connection was cut',
  UND_ERR_SOCKET: 'the connection was cut',
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: 'the connection was cut',
  ENOTFOUND: 'the host name was not found, so this machine may be offline',
  EAI_AGAIN: 'the host name could not be looked up, so this machine may be offline',
  ENETUNREACH: 'this machine is offline',
  EHOSTUNREACH: 'the host is unreachable',
  ETIMEDOUT: 'the connection timed out',
  UND_ERR_CONNECT_TIMEOUT: 'the connection timed out',
  UND_ERR_HEADERS_TIMEOUT: NO_ANSWER,
  UND_ERR_BODY_TIMEOUT: 'the transfer stalled',
};

function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.cause) return rootCause(error.cause);
  const refusal = /^Proxy response \((\d+)\)/.exec(error.message);
  if (refusal) return `the proxy answered HTTP ${refusal[1]}`;
  return CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? error.message;
}

/** Parses an address that the user gave. Errors do not repeat it, since it may hold a password. */
function parseAddress(address: string, what: string): URL {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Error(`The address of ${what} must start with http:// or https://.`);
  }
  return url;
}

export function parseServerAddress(address: string, what: string): URL {
  const url = parseAddress(address, what);
  if (url.username || url.password) {
    throw new Error(`The address of ${what} must not hold a user name or password.`);
  }
  url.pathname = url.pathname.split('/').filter(Boolean).join('/');
  return url;
}

/** `base` with more of a path; its query stays. */
export function below(base: URL, path: string): URL {
  const url = new URL(base);
  url.pathname = `${base.pathname === '/' ? '' : base.pathname}/${path}`;
  return url;
}

function proxyFor(server: URL, configured: string | undefined): URL | null {
  const { http_proxy, HTTP_PROXY, https_proxy, HTTPS_PROXY } = process.env;
  const secure = server.protocol === 'https:' && (https_proxy || HTTPS_PROXY);
  const address = configured || secure || http_proxy || HTTP_PROXY;
  if (!address) return null;
  // curl and pip accept a bare host and port.
  return parseAddress(address.includes('://') ? address : `http://${address}`, 'the proxy');
}

/** `proxy` replaces the proxy variables, and `false` connects directly. NO_PROXY always applies. */
export function httpClient(server: URL, proxy: string | false | undefined): HttpClient {
  const via = proxy === false ? null : proxyFor(server, proxy);
  const limits = {
    connect: { timeout: CONNECT_MS },
    headersTimeout: SILENCE_MS,
    bodyTimeout: SILENCE_MS,
  };
  const dispatcher = via
    ? new EnvHttpProxyAgent({
        ...limits,
        httpProxy: via.href,
        httpsProxy: via.href,
        // Most proxies refuse a tunnel to a plain HTTP port.
        proxyTunnel: false,
        proxyTls: limits.connect,
        requestTls: limits.connect,
        // Aborting a request does not end its wait for a tunnel, which keeps the process alive.
        clientFactory: (origin, options) =>
          new Pool(origin, { ...options, headersTimeout: CONNECT_MS }),
      })
    : new Agent(limits);
  return {
    fetch: (url, init) => fetch(url, { ...init, dispatcher }),
    explain: (error) => rootCause(error) + (via ? ` (the proxy is ${via.host})` : ''),
  };
}
