import { join } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../../scripts/workspaces.js';

/** Compiles files strictly, as a user with Node's types would, in one program since each takes seconds to start. */
export function compile(files: string[]) {
  const host = { getCanonicalFileName: String, getCurrentDirectory: () => ROOT, getNewLine: () => '\n' };
  const program = ts.createProgram(files, {
    strict: true,
    checkJs: true,
    noEmit: true,
    module: ts.ModuleKind.Node16,
    target: ts.ScriptTarget.ES2023,
    types: ['node'],
    typeRoots: [join(ROOT, 'node_modules/@types')],
  });
  const checker = program.getTypeChecker();
  const within = (folder: string) => program.getSourceFiles().filter(({ fileName }) => fileName.startsWith(folder));
  return {
    /** The errors in the files whose path starts so, of which there must be some. */
    errors(start: string): string {
      if (within(start).length === 0) return `${start} was not compiled`;
      return within(start)
        .map((file) => ts.formatDiagnostics(program.getSemanticDiagnostics(file), host))
        .join('');
    },
    /** The values that a declaration file exports without a doc comment. */
    uncommented: (file: string): string[] =>
      checker
        .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
        .filter((symbol) => {
          const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
          return target.flags & ts.SymbolFlags.Value && target.getDocumentationComment(checker).length === 0;
        })
        .map(({ name }) => name),
  };
}
