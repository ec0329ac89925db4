import type { MessageParts } from '@beliefspace/core';
import type { OptionSchema } from '@beliefspace/workflows/options';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { asLabels } from './words.js';

interface ButtonProps {
  /** Without it, the button submits its form. */
  onPress?: () => unknown;
  primary?: boolean;
  /** Unlike `disabled`, it keeps the keyboard's focus. */
  off?: boolean;
  children: ComponentChildren;
}

export function Button({ onPress, primary, off, children }: ButtonProps): VNode {
  // A double click counts once.
  const onClick = (event: MouseEvent): unknown => (off || event.detail > 1 ? event.preventDefault() : onPress?.());
  return (
    <button type={onPress ? 'button' : 'submit'} class={primary ? 'primary' : ''} aria-disabled={off} onClick={onClick}>
      {children}
    </button>
  );
}

export function Form({ onSubmit, children }: { onSubmit: () => unknown; children: ComponentChildren }): VNode {
  function submit(event: Event): void {
    event.preventDefault();
    onSubmit();
  }
  return <form onSubmit={submit}>{children}</form>;
}

export function Fault({ of, schema }: { of?: { parts: MessageParts }; schema?: OptionSchema }): VNode | undefined {
  return (
    of && (
      <p class="error" role="alert">
        {asLabels(of.parts, schema)}
      </p>
    )
  );
}

const SHOWN = 10;

export function List({ heading, lines }: { heading?: string; lines: string[] }): VNode | false {
  const items = (some: string[]): VNode => (
    <ul>
      {some.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
  return (
    lines.length > 0 && (
      <div class="list">
        {heading && <p class="quiet">{heading}</p>}
        {items(lines.slice(0, SHOWN))}
        {lines.length > SHOWN && <More label={`${lines.length - SHOWN} more`}>{items(lines.slice(SHOWN))}</More>}
      </div>
    )
  );
}

/** What is folded away is not drawn, and so asks the server nothing. `open` opens it, and only the user closes it. */
export function More({ label, open, children }: { label: string; open?: boolean; children: ComponentChildren }): VNode {
  const [isOpen, setOpen] = useState(open);
  useEffect(() => void (open && setOpen(true)), [open]);
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{label}</summary>
      {isOpen && children}
    </details>
  );
}

export function Table({ head, rows }: { head: string[]; rows: ComponentChildren[][] }): VNode {
  return (
    <table>
      <thead>
        <tr>
          {head.map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Hands the user a file. A plain link could not carry the token. */
export function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement('a'), { download: name, href: URL.createObjectURL(content) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
