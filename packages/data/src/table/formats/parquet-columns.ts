import type { AsyncBuffer, ColumnMetaData, DecodedArray, RowGroup, SchemaTree } from 'hyparquet';
import { assembleColumn } from 'hyparquet/src/assemble.js';
import { readColumn } from 'hyparquet/src/column.js';
import { DEFAULT_PARSERS as parsers } from 'hyparquet/src/convert.js';
import { getTreePath, isFlatColumn } from 'hyparquet/src/schema.js';
import { compressors } from 'hyparquet-compressors';
import { unlessStuck } from './unless-stuck.js';

// hyparquet's `parquetRead` decodes inside promises, where nothing can stop it. These are its synchronous parts, which
// its version number does not cover: package.json names one release.

async function readLeaf(file: AsyncBuffer, schema: SchemaTree, meta: ColumnMetaData, rows: number) {
  const start = Number(meta.dictionary_page_offset || meta.data_page_offset);
  const view = new DataView(await file.slice(start, start + Number(meta.total_compressed_size)));
  const { path_in_schema: pathInSchema } = meta;
  const schemaPath = getTreePath(schema, pathInSchema);
  const { element } = schemaPath[schemaPath.length - 1];
  const decoder = { ...meta, pathInSchema, schemaPath, element, parsers, compressors };
  return unlessStuck(Number(meta.total_uncompressed_size + meta.num_values), () =>
    readColumn({ view, offset: 0 }, { groupStart: 0, groupRows: rows, selectStart: 0, selectEnd: rows }, decoder),
  );
}

/** The values of each column of a row group, in pages. */
export async function readColumns(file: AsyncBuffer, schema: SchemaTree, group: RowGroup): Promise<DecodedArray[][]> {
  const rows = Number(group.num_rows);
  const leaves = new Map<string, Awaited<ReturnType<typeof readLeaf>>>();
  for (const { meta_data: meta } of group.columns) {
    if (meta) leaves.set(meta.path_in_schema.join('.'), await readLeaf(file, schema, meta, rows));
  }
  return schema.children.map((column) =>
    isFlatColumn([schema, column])
      ? (leaves.get(column.element.name)?.data ?? [])
      : [assembleColumn(column, leaves, parsers, 0, rows)],
  );
}
