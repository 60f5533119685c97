import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import type { CodeServer } from './find-code-server';
import type { Profile } from './profile';

export interface RunningServer {
  url: string;
  password: string;
  /** Resolves with what the server printed, once it has ended. */
  ended: Promise<string>;
  stop(): Promise<void>;
}

/** These would override the address or the password, or hand the work to another editor. */
const OVERRIDES = ['PORT', 'CODE_SERVER_HOST', 'HASHED_PASSWORD', 'VSCODE_IPC_HOOK_CLI'];

function run(
  [program, ...leading]: CodeServer,
  profile: Profile,
  args: string[],
  env: NodeJS.ProcessEnv = {},
) {
  const config = join(profile.folder, 'config.yaml');
  return execa(program, [...leading, '--config', config, ...profile.args, ...args], {
    all: true,
    stdin: 'ignore',
    reject: false,
    env: {
      ...Object.fromEntries(OVERRIDES.map((name) => [name, undefined])),
      // Its logs go here whatever the profile is.
      XDG_DATA_HOME: profile.folder,
      // With no marketplace, it connects to nothing.
      EXTENSIONS_GALLERY: '{}',
      LOG_LEVEL: 'info',
      ...env,
    },
  });
}

export async function installVsix(
  codeServer: CodeServer,
  profile: Profile,
  vsix: string,
): Promise<void> {
  const { failed, all } = await run(codeServer, profile, ['--install-extension', vsix]);
  if (failed) throw new Error(`code-server could not install ${vsix}:\n${all}`);
}

/** Serves VS Code on a free loopback port, behind a new password. */
export async function startCodeServer(
  codeServer: CodeServer,
  profile: Profile,
  { args = [], env }: { args?: string[]; env?: NodeJS.ProcessEnv } = {},
): Promise<RunningServer> {
  const password = randomBytes(12).toString('hex');
  const server = run(
    codeServer,
    profile,
    [
      ...['--bind-addr', '127.0.0.1:0', '--auth', 'password'],
      ...['--disable-telemetry', '--disable-update-check', '--disable-proxy'],
      '--ignore-last-opened',
      ...args,
    ],
    { ...env, PASSWORD: password },
  );
  const ended = server.then(({ all, message }) => all || (message ?? ''));
  async function stop() {
    server.kill();
    await ended;
  }
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(server.stdout).on('line', (line) => {
      const address = /HTTP server listening on (\S+)/.exec(line)?.[1];
      if (address) resolve(address);
    });
    void ended.then((output) => reject(new Error(`code-server did not start:\n${output}`)));
  });
  return { url, password, ended, stop };
}
