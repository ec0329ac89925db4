// A figure is in the page already, so its link gets an address only when it is followed. The link holds the file's start.
for (const link of document.querySelectorAll<HTMLAnchorElement>('a[data-svg]')) {
  link.addEventListener('click', () => {
    const svg = link.closest('figure')?.querySelector('svg');
    if (!svg) return;
    const file = `${link.dataset.svg}${new XMLSerializer().serializeToString(svg)}</g></svg>`;
    link.href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(file)}`;
  });
}
