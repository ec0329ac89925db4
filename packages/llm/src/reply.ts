export interface Reply {
  reply: string;
  /** Whether the limit on tokens, or a content filter, ended it. */
  isCutOff: boolean;
}

interface Choice {
  finish_reason?: string;
  message?: { content?: string | null | { type?: string; text?: string }[] };
}

/** Some servers leave a model's reasoning in its reply, between tags. */
export const withoutReasoning = (text: string): string => text.replace(/^\s*<think>.*?(<\/think>|$)/s, '').trim();

/** The text of a completion, whose content is a string or a list of parts. */
export function readReply({ finish_reason: reason, message }: Choice): Reply {
  const content = message?.content ?? '';
  const texts = Array.isArray(content) ? content.map(({ type, text }) => (type === 'text' ? text : '')) : [content];
  return { reply: withoutReasoning(texts.join('')), isCutOff: /length|content_filter/.test(reason ?? '') };
}
