# The peer's EBICglasso on a survey's complete rows, alone and in a bootstrap. The request holds the rows and the repeats.
suppressMessages(library(qgraph))
request <- jsonlite::fromJSON(file("stdin"))
answers <- request$rows
repeats <- request$repeats
n <- nrow(answers)
fit <- function(correlations) suppressWarnings(suppressMessages(EBICglasso(correlations, n, gamma = 0.5)))
each <- function(run) sum(system.time(for (i in seq_len(repeats)) run())[1:2]) / repeats
correlations <- cor(answers)
edges <- sum(fit(correlations) != 0) / 2
set.seed(1)
cat(jsonlite::toJSON(list(
  version = as.character(packageVersion("qgraph")),
  edges = edges,
  fitSeconds = each(function() fit(correlations)),
  resampleSeconds = each(function() fit(cor(answers[sample.int(n, replace = TRUE), ])))
), auto_unbox = TRUE, digits = NA))
