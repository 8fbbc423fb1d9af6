/**
 * Real Terraform against moto, a mock of AWS on loopback. `npm test` does not run the scripts that use this.
 *
 * PLANSIFT_TERRAFORM_TOOLS names a conda environment that holds the tools. Without it they are installed from
 * conda-forge into .cache/terraform, which needs micromamba.
 */
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const PACKAGES = ['terraform', 'terraform-provider-aws', 'moto'];
const PARTS = ['bin/terraform', 'bin/moto_server', 'plugins'];
const START_SECONDS = 120;

export interface Workspace {
  /** The mock's URL, for changes made outside Terraform. */
  endpoint: string;
  /** Writes files by relative path, and initializes whatever modules they call. The provider block is supplied. */
  write(files: Record<string, string>): Promise<void>;
  read(path: string): Buffer;
  /** Runs a command, and gives its standard output. Rejects if it fails. */
  terraform(...args: string[]): Promise<string>;
  apply(): Promise<void>;
  /** Saves a plan as `saved.tfplan`, and gives its `show -json` as a file for Plansift. */
  plan(...options: string[]): Promise<{ name: string; bytes: Uint8Array }>;
}

/** Gives `use` an empty configuration and an empty mock account, and removes both afterwards. */
export async function withTerraform<T>(use: (workspace: Workspace) => Promise<T>): Promise<T> {
  const tools = findTools();
  const folder = mkdtempSync(join(tmpdir(), 'plansift-terraform-'));
  const port = await freePort();
  const endpoint = `http://127.0.0.1:${port}`;
  // Nothing else is inherited, so no real credentials, profile or proxy can be picked up.
  const env = {
    PATH: `${join(tools, 'bin')}:/usr/bin:/bin`,
    HOME: folder,
    CHECKPOINT_DISABLE: '1',
    TF_IN_AUTOMATION: '1',
    TF_INPUT: '0',
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_ENDPOINT_URL: endpoint,
    MOTO_IAM_LOAD_MANAGED_POLICIES: 'true',
  };
  const moto = spawn(join(tools, 'bin/moto_server'), ['-H', '127.0.0.1', '-p', `${port}`], { env, stdio: 'ignore' });

  const terraform = async (...args: string[]) => {
    const options = { cwd: folder, env, maxBuffer: 2 ** 28 };
    return (await promisify(execFile)(join(tools, 'bin/terraform'), args, options)).stdout;
  };
  let initialized = false;
  const workspace: Workspace = {
    endpoint,
    terraform,
    async write(files) {
      for (const [path, text] of Object.entries({ 'provider.tf': PROVIDER, ...files })) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), text);
      }
      await (initialized ? terraform('get') : terraform('init', '-no-color', `-plugin-dir=${join(tools, 'plugins')}`));
      initialized = true;
    },
    read: (path) => readFileSync(join(folder, path)),
    async apply() {
      await terraform('apply', '-no-color', '-auto-approve');
    },
    async plan(...options) {
      await terraform('plan', '-no-color', '-out=saved.tfplan', ...options);
      return { name: 'plan.json', bytes: new TextEncoder().encode(await terraform('show', '-json', 'saved.tfplan')) };
    },
  };

  try {
    await untilListening(endpoint);
    return await use(workspace);
  } finally {
    moto.kill();
    rmSync(folder, { recursive: true, force: true });
  }
}

const PROVIDER = `
provider "aws" {
  region                  = "us-east-1"
  access_key              = "mock"
  secret_key              = "mock"
  skip_metadata_api_check = true
  s3_use_path_style       = true
  max_retries             = 2
}
`;

export function findTools(): string {
  const given = process.env.PLANSIFT_TERRAFORM_TOOLS;
  const prefix = given ?? fileURLToPath(new URL('../../.cache/terraform', import.meta.url));
  const missing = PARTS.filter((part) => !existsSync(join(prefix, part)));
  if (missing.length === 0) return prefix;
  if (given) throw new Error(`PLANSIFT_TERRAFORM_TOOLS lacks ${missing.join(', ')}.`);
  try {
    execFileSync('micromamba', ['create', '-y', '-p', prefix, '-c', 'conda-forge', ...PACKAGES], { stdio: 'inherit' });
  } catch (cause) {
    const remedy = `Install micromamba, or point PLANSIFT_TERRAFORM_TOOLS at a conda environment with ${PACKAGES.join(', ')}.`;
    throw new Error(`The tools could not be installed. ${remedy}`, { cause });
  }
  return prefix;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function untilListening(endpoint: string): Promise<void> {
  for (let second = 0; second < START_SECONDS; second++) {
    const response = await fetch(`${endpoint}/moto-api/`).catch(() => undefined);
    if (response?.ok) return;
    await setTimeout(1000);
  }
  throw new Error(`moto did not start within ${START_SECONDS} seconds.`);
}
