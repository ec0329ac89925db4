// A figure is in the page already, so its link gets an address only when it is followed.
for (const link of document.querySelectorAll<HTMLAnchorElement>('a[data-svg]')) {
  link.addEventListener('click', () => {
    const svg = link.closest('figure')?.querySelector('svg');
    if (!svg) return;
    link.href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  });
}
