const withIds = (names: string[]): string[] => names.flatMap((name) => [name, `${name} id`]);

/** The names under which each column is found, the most telling first. */
export const COLUMN_NAMES = {
  person: [
    ...withIds(['person', 'participant', 'voter', 'user', 'respondent', 'subject']),
    ...['user name', 'response id', 'pid', 'id', 'name'],
  ],
  statement: [
    ...['statement', 'statement text', 'comment body', 'claim', 'belief', 'question', 'title', 'text', 'issue'],
    ...['item', 'comment', 'txt', 'statement id', 'comment id', 'tid'],
  ],
  vote: ['vote', 'stance', 'position', 'answer', 'response', 'opinion', 'choice', 'value'],
  time: ['timestamp', 'voted at', 'created at', 'created', 'datetime', 'time', 'date'],
  category: ['category'],
  author: withIds(['author']),
};
