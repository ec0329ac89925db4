# The peer's EBICglasso on a survey's complete rows, alone and in a bootstrap. Arguments: the table, repeats. Prints JSON.
suppressMessages(library(qgraph))
args <- commandArgs(TRUE)
answers <- as.matrix(read.csv(args[1]))
repeats <- as.integer(args[2])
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
