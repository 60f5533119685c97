import { program } from 'commander';
import { packageVsix } from './packaging/vsix';
import { fromUserFolder, root, runProgram } from './project';

await runProgram(
  program
    .name('npm run package --')
    .description('Builds the VSIX for this platform.')
    .argument('[folder]', "where to write it; default: the project's folder")
    .action(async (folder?: string) => {
      console.log(await packageVsix(folder === undefined ? root : fromUserFolder(folder)));
    }),
);
