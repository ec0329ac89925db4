# The peer's eight-model search. The request names a long panel, its study file and alpha; `lags` adds one panelgvar.
suppressMessages(library(psychonetrics))
request <- jsonlite::fromJSON(file("stdin"))
panel <- read.csv(request$panel)
study <- jsonlite::fromJSON(request$study, simplifyVector = FALSE)
alpha <- request$alpha
items <- names(study$items)
lagged <- if (isTRUE(request$lags)) {
  wide <- reshape(panel[c("id", "wave", items)], direction = "wide", idvar = "id", timevar = "wave")[-1]
  system.time(runmodel(panelgvar(wide, vars = matrix(names(wide), length(items)), between_latent = "chol")))
}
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
  seconds = time[["elapsed"]],
  cpuSeconds = time[["user.self"]] + time[["sys.self"]],
  lagSeconds = sum(lagged[1:2]),
  df = measure("df"), bic = measure("bic")
), auto_unbox = TRUE, digits = NA))
