# The peer's eight-model search. Arguments: a long panel, its study file, alpha. Prints one JSON value.
suppressMessages(library(psychonetrics))
args <- commandArgs(TRUE)
panel <- read.csv(args[1])
study <- jsonlite::fromJSON(args[2], simplifyVector = FALSE)
alpha <- as.numeric(args[3])
items <- names(study$items)
for (item in items) {
  ends <- unlist(study$items[[item]]$range)
  x <- 2 * (panel[[item]] - ends[1]) / diff(ends) - 1
  panel[[item]] <- x - ave(x, panel$id) - ave(x, panel$wave) + mean(x)
}
time <- system.time({
  dense <- list(runmodel(ggm(panel, vars = items, groups = "wave")))
  for (shared in c("omega", "mu", "delta")) dense <- c(dense, runmodel(groupequal(dense[[length(dense)]], shared)))
  # Where the waves share their couplings, an edge's index is that of freeing it in all of them.
  sparse <- function(model, index) stepup(prune(model, alpha = alpha), alpha = alpha, mi = index)
  models <- unlist(Map(function(model, index) list(model, sparse(model, index)), dense, c("mi", rep("mi_equal", 3))))
})
measure <- function(name) sapply(models, function(model) model@fitmeasures[[name]])
cat(jsonlite::toJSON(list(
  version = as.character(packageVersion("psychonetrics")),
  cpuSeconds = time[["user.self"]] + time[["sys.self"]],
  df = measure("df"), bic = measure("bic")
), auto_unbox = TRUE, digits = NA))
