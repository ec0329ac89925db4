# The peers' CPU seconds for one Ising fit and one matrix of polychoric correlations. The request holds both tables.
request <- jsonlite::fromJSON(file("stdin"))
graded <- as.data.frame(request$graded)
each <- function(run) {
  run()
  sum(system.time(for (i in seq_len(request$repeats)) run())[1:2]) / request$repeats
}
cat(jsonlite::toJSON(list(
  ising = each(function() IsingFit::IsingFit(request$binary, plot = FALSE, progressbar = FALSE)),
  polychoric = each(function() lavaan::lavCor(graded, ordered = names(graded)))
), auto_unbox = TRUE, digits = NA))
