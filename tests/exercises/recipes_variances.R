# R's values for the recipes of unequal variances and the bootstrap. From the project's root:
#   Rscript tests/exercises/recipes_variances.R
library(jsonlite); library(lmtest); library(sandwich)
air <- na.omit(read.csv("data/airquality.csv"))
fit <- lm(Ozone ~ Solar + Wind + Temp, air)
e <- resid(fit); n <- nobs(fit); X <- model.matrix(fit)
out <- list()

test <- bptest(fit)
out$breusch_pagan <- list(right = list(statistic = unname(test$statistic), p_value = unname(test$p.value)),
  r2_without_n = list(statistic = summary(lm(e^2 ~ X))$r.squared),
  squares_on_fitted = list(statistic = unname(bptest(fit, ~ fitted(fit), data = air)$statistic)))

robust <- function(type) {
  row <- coeftest(fit, vcovHC(fit, type))["Wind", ]
  list(se = row[[2]], p_value = row[[4]])
}
out$robust_error <- list(right = robust("HC3"), usual_for_robust = robust("const"),
  other_sandwich = robust("HC0"), other_sandwich = robust("HC1"), other_sandwich = robust("HC2"))

weighted <- function(w) {
  row <- coef(summary(lm(Ozone ~ Solar + Wind + Temp, cbind(air, w), weights = w)))["Wind", ]
  list(slope = row[[1]], se = row[[2]])
}
v <- ave(e, air$Month, FUN = var)
out$group_weights <- list(right = weighted(1 / v), weights_unused = weighted(rep(1, n)),
  variance_as_weight = weighted(v), weights_from_sd = weighted(1 / sqrt(v)),
  weights_from_response = weighted(1 / ave(as.numeric(air$Ozone), air$Month, FUN = var)))

# R draws other resamples than numpy does, so these agree only to a few per cent.
set.seed(1); draws <- 20000
spread <- function(one) {
  b <- replicate(draws, one(sample(n, replace = TRUE))$coefficients[3])
  list(se = sd(b), interval = unname(quantile(b, c(0.025, 0.975))))
}
rows <- spread(function(i) .lm.fit(X[i, ], air$Ozone[i]))
out$bootstrap_error <- list(right = rows, divided_by_root_draws = list(se = rows$se / sqrt(draws)),
  residuals_resampled = spread(function(i) .lm.fit(X, fitted(fit) + e[i] * sqrt(n / (n - 4)))))

lines <- unlist(lapply(names(out), function(recipe) lapply(seq_along(out[[recipe]]), function(i)
  toJSON(list(recipe, names(out[[recipe]])[i], out[[recipe]][[i]]), auto_unbox = TRUE, digits = I(9)))))
writeLines(c("[", paste(lines, collapse = ",\n"), "]"), "tests/exercises/recipes_variances.json")
