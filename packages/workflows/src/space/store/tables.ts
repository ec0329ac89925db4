import { createVotes, type Membership, type Vectors, type Votes, voteColumns } from '@beliefspace/core';
import {
  Field,
  FixedSizeList,
  Float32,
  makeData,
  makeTable,
  makeVector,
  Table,
  Utf8,
  vectorFromArray,
} from 'apache-arrow';

// The Arrow tables of a saved space, each with its way there and back.

function textTable(columns: Record<string, readonly (string | null)[]>): Table {
  return new Table(
    Object.fromEntries(Object.entries(columns).map(([name, texts]) => [name, vectorFromArray(texts, new Utf8())])),
  );
}

function texts(table: Table, name: string): string[] {
  return [...(table.getChild(name) ?? [])];
}

/** `passes` and `abstainers` are there only where someone passed. */
type VotesTables = Record<'votes' | 'people' | 'statements', Table> & Partial<Record<'passes' | 'abstainers', Table>>;

export function votesTables({ people, statements, table, passes }: Votes): VotesTables {
  return {
    votes: table,
    people: textTable({ id: people }),
    statements: textTable({
      id: statements.map(({ id }) => id),
      text: statements.map(({ text }) => text),
      category: statements.map(({ category }) => category ?? null),
      author: statements.map(({ author }) => author ?? null),
    }),
    ...(passes && {
      passes: makeTable({ person: passes.person, statement: passes.statement }),
      abstainers: textTable({ id: passes.abstainers }),
    }),
  };
}

export function votesFrom({ votes, people, statements, passes, abstainers }: VotesTables): Votes {
  const [ids, wordings, categories, authors] = ['id', 'text', 'category', 'author'].map((name) =>
    texts(statements, name),
  );
  const list = ids.map((id, i) => ({
    id,
    text: wordings[i],
    ...(categories[i] && { category: categories[i] }),
    ...(authors[i] && { author: authors[i] }),
  }));
  const [person, statement] = ['person', 'statement'].map((name) => passes?.getChild(name)?.toArray());
  const passed = abstainers && { person, statement, abstainers: texts(abstainers, 'id') };
  return createVotes(texts(people, 'id'), list, voteColumns({ table: votes }), passed);
}

export function groupsTable(groups: readonly Membership[]): Table {
  const [person, attribute, group] = (['person', 'attribute', 'group'] as const).map((name) =>
    groups.map((row) => row[name]),
  );
  return textTable({ person, attribute, group });
}

export function groupsFrom(table: Table): Membership[] {
  const [people, attributes, groups] = ['person', 'attribute', 'group'].map((name) => texts(table, name));
  return people.map((person, i) => ({ person, attribute: attributes[i], group: groups[i] }));
}

export function vectorsTable({ count, dimensions, values }: Vectors): Table {
  const type = new FixedSizeList(dimensions, new Field('item', new Float32()));
  const child = makeData({ type: new Float32(), data: values });
  return new Table({ vector: makeVector(makeData({ type, length: count, nullCount: 0, child })) });
}

export function vectorsFrom(table: Table): Vectors {
  const values: Float32Array = table.getChild('vector')?.getChildAt(0)?.toArray();
  return { count: table.numRows, dimensions: values.length / table.numRows, values };
}
