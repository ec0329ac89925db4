export const LEE =
  'Lee, B., Aiyappa, R., Ahn, Y.-Y., Kwak, H. and An, J. (2024). Neural embedding of beliefs reveals the role of ' +
  'relative dissonance in human decision-making. arXiv:2408.07237.';

export const DALEGE =
  'Dalege, J. and van der Does, T. (2022). Using a cognitive network model of moral and social beliefs to explain ' +
  'belief change.';

export const HENNIG =
  'Hennig, C. (2007). Cluster-wise assessment of cluster stability. Computational Statistics & Data Analysis 52, 258–271.';

export const EPSKAMP =
  'Epskamp, S. (2020). Psychometric network models from time-series and panel data. Psychometrika, 85(1). ' +
  'doi:10.1007/s11336-020-09697-3.';

export const VAN_BORKULO =
  'van Borkulo, C. D., Borsboom, D., Epskamp, S., Blanken, T. F., Boschloo, L., Schoevers, R. A. and Waldorp, L. J. ' +
  '(2014). A new method for constructing networks from binary data. Scientific Reports 4, 5918.';

export const PONS =
  'Pons, P. and Latapy, M. (2005). Computing communities in large networks using random walks. arXiv:physics/0512106.';
