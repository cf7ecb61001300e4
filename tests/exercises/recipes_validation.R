# R's values for the recipes of validation and shrinkage. From the project's root:
#   Rscript tests/exercises/recipes_validation.R
library(jsonlite); library(glmnet); library(MASS)
d <- read.csv("data/diabetes.csv"); folds <- seq_len(nrow(d)) %% 10
fit <- lm(progression ~ ., d); X <- as.matrix(d[1:10]); y <- d$progression
rmse <- function(e) sqrt(mean(e^2))
search <- function(rows) step(do.call(lm, list(progression ~ ., rows)), trace = 0)
terms_of <- function(m) attr(terms(m), "term.labels")
validated <- function(make) rmse(unlist(lapply(0:9, function(k)
  y[folds == k] - predict(make(d[folds != k, ]), d[folds == k, ]))))
out <- list()

early <- lm(progression ~ ., d[1:150, ]); late <- d[-(1:150), ]
right <- list(training = rmse(resid(early)), test = rmse(late$progression - predict(early, late)))
out$holdout <- list(right = right, mse_for_rmse = lapply(right, function(x) x^2),
  sigma_for_rmse = list(training = sigma(early)), test_rows_fitted = list(test = rmse(resid(fit)[-(1:150)])),
  test_rows_fitted = list(test = rmse(resid(lm(progression ~ ., late)))))
whole <- validated(function(rows) lm(progression ~ ., rows))
out$cross_validation <- list(right = list(rmse = whole), mse_for_rmse = list(rmse = whole^2),
  test_rows_fitted = list(rmse = rmse(resid(fit))), folds_averaged = list(rmse = mean(sapply(0:9, function(k)
    rmse(y[folds == k] - predict(lm(progression ~ ., d[folds != k, ]), d[folds == k, ]))))))
kept <- terms_of(search(d))
out$stepwise_search <- list(right = list(kept = kept, fall = AIC(fit) - AIC(search(d))), dropped_for_kept = list(kept = setdiff(colnames(X), kept)),
  all_dropped_at_once = list(kept = colnames(X)[coef(summary(fit))[-1, 4] < 0.05]))
winner <- validated(function(rows) lm(reformulate(kept, "progression"), rows))
out$validated_search <- list(right = list(winner = winner, search = validated(search)),
  chosen_outside_folds = list(search = winner), search_left_out = list(search = whole))
shrunk <- lm.ridge(progression ~ ., d, lambda = 50)
out$ridge <- lapply(list(right = coef(shrunk)[-1], no_penalty = coef(fit)[-1], left_scaled = shrunk$coef),
  function(x) list(slopes = unname(x)))
sparse <- glmnet(X, y, lambda = 5, thresh = 1e-16); b <- as.vector(coef(sparse))[-1]
out$lasso <- list(right = list(kept = colnames(X)[b != 0], training = rmse(y - predict(sparse, X))),
  dropped_for_kept = list(kept = colnames(X)[b == 0]),
  lasso_refitted = list(training = rmse(resid(lm(y ~ X[, b != 0])))))
grid <- max(glmnet(X, y)$lambda) * 10^seq(0, -4, length.out = 100)
cv <- cv.glmnet(X, y, lambda = grid, foldid = folds + 1, thresh = 1e-16)
out$lasso_penalty <- list(right = list(penalty = cv$lambda.1se), lowest_for_one_se = list(penalty = cv$lambda.min))

lines <- unlist(lapply(names(out), function(recipe) lapply(seq_along(out[[recipe]]), function(i)
  toJSON(list(recipe, names(out[[recipe]])[i], out[[recipe]][[i]]), auto_unbox = TRUE, digits = I(9)))))
writeLines(c("[", paste(lines, collapse = ",\n"), "]"), "tests/exercises/recipes_validation.json")
