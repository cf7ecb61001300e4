# R's values for each recipe and each of its mistakes. From the project's root:
#   Rscript tests/exercises/recipes.R
library(jsonlite)
all <- read.csv("data/airquality.csv")
air <- na.omit(all)
X <- c("Solar", "Wind", "Temp")
fit <- lm(Ozone ~ Solar + Wind + Temp, all)
logged <- lm(log(Ozone) ~ Solar + Wind + Temp, all)
two <- lm(Ozone ~ Wind + Temp, all)
small <- lm(Ozone ~ Temp, air)
origin <- update(fit, . ~ . - 1)
s <- summary(fit); tab <- coef(s); b <- coef(fit); se <- tab[, 2]; V <- vcov(fit)
n <- nobs(fit); df <- df.residual(fit); sse <- deviance(fit); s2 <- sse / df
sst <- sum((air$Ozone - mean(air$Ozone))^2); ssr <- sst - sse
plain <- function(x) unname(as.vector(x))
rows <- function(m) lapply(seq_len(nrow(m)), function(i) plain(m[i, ]))
tails <- function(t, df) 2 * pt(-abs(t), df)
out <- list()

estimates <- function(m) list(coef = plain(coef(m)), sigma = sigma(m), df = df.residual(m))
filled <- function(value) {
  for (name in names(all)) all[[name]][is.na(all[[name]])] <- value(all[[name]])
  estimates(lm(Ozone ~ Solar + Wind + Temp, all))
}
out$design_size <- list(right = list(n = n, p = 4), incomplete_counted = list(n = nrow(all)),
  terms_for_columns = list(p = 3), terms_for_columns = list(p = 4))
out$estimates <- list(right = estimates(fit), no_intercept = estimates(origin),
  variance_for_sd = list(sigma = s2), n_for_df = list(sigma = sqrt(sse / n)),
  n_for_df = list(sigma = sqrt(sse / n), df = n), n_minus_k = list(df = n - 3),
  n_minus_k = list(sigma = sqrt(sse / (n - 3)), df = n - 3),
  incomplete_counted = list(df = nrow(all) - 4), missing_as_zero = filled(function(x) 0),
  missing_as_mean = filled(function(x) mean(x, na.rm = TRUE)))
out$fitted_values <- list(right = list(fitted = plain(fitted(fit)), residuals = plain(resid(fit))),
  sign_reversed = list(residuals = plain(fitted(fit) - air$Ozone)))
out$likelihood <- list(right = list(sigma2_mle = sse / n, loglik = plain(logLik(fit))),
  df_for_n = list(sigma2_mle = s2),
  df_for_n = list(sigma2_mle = s2, loglik = sum(dnorm(resid(fit), 0, sqrt(s2), log = TRUE))),
  constant_dropped = list(loglik = -n / 2 * (log(sse / n) + 1)))
out$error_variance <- lapply(list(right = s2, n_for_df = mean(resid(fit)^2),
  sd_for_variance = sigma(fit), n_minus_1 = var(resid(fit)), n_minus_k = sse / (n - 3),
  sum_for_mean_square = sse, sse_ssr_swapped = ssr / df), function(x) list(sigma2 = x))
out$standard_errors <- lapply(list(right = se, variance_for_se = diag(V),
  no_sigma = sqrt(diag(s$cov.unscaled)), n_for_df = sqrt(diag(s$cov.unscaled) * sse / n)),
  function(x) list(se = plain(x)))
d <- coef(logged)[["Temp"]]
out$log_ratio <- lapply(list(right = exp(d)^10, left_on_log_scale = 10 * d,
  small_change_rule = 1 + 10 * d, one_unit = exp(d), factors_added = 10 * exp(d),
  percentage_for_factor = 100 * (exp(d)^10 - 1)), function(x) list(ratio = x))

mu <- c(1, -2); S <- matrix(c(4, 1.5, 1.5, 2), 2); z <- c(2.5, -3); A <- matrix(c(2, 1, 1, 3), 2)
out$linear_combination <- list(right = list(mean = 2 * 1 + 3 * 2, variance = 4 * 4 + 9 * 2 - 12 * 1.5),
  covariance_ignored = list(variance = 34), weights_not_squared = list(variance = 2 * 4 - 3 * 2),
  sd_for_variance = list(variance = 4))
out$conditional <- list(right = list(mean = 1 + 1.5 / 2 * 3, variance = 4 - 1.5^2 / 2),
  marginal_for_conditional = list(mean = 1, variance = 4),
  marginal_for_conditional = list(variance = 4), sd_for_variance = list(variance = sqrt(2.875)))
d2 <- mahalanobis(z, mu, S)
out$density <- list(right = list(distance = sqrt(d2), density = exp(-d2 / 2) / 2 / pi / sqrt(det(S))),
  squared_distance = list(distance = d2),
  no_inverse = list(distance = sqrt(mahalanobis(z, mu, S, inverted = TRUE))),
  covariance_ignored = list(distance = sqrt(sum((z - mu)^2 / diag(S))),
    density = prod(dnorm(z, mu, sqrt(diag(S))))))
out$quadratic_form <- lapply(list(right = sum(A * (S + mu %o% mu)), mean_term_dropped = sum(A * S),
  square_of_mean = sum(A * mu %o% mu)), function(x) list(expected = x))

row <- function(m, name) list(slope = coef(m)[[name]], p_value = coef(summary(m))[name, 4])
out$slope <- list(right = row(fit, "Wind"), intercept_row = row(fit, "(Intercept)"),
  sides_swapped = list(slope = coef(lm(Wind ~ Ozone, air))[[2]]), no_intercept = row(origin, "Wind"),
  one_tail = list(p_value = pt(tab["Wind", 3], df)))
test <- function(t) list(t = t, p_value = tails(t, df))
t <- coef(summary(lm(Ozone ~ Solar + Wind + Temp + offset(-2 * Wind), all)))["Wind", 3]
out$t_test <- list(right = test(t), tested_against_zero = test(tab["Wind", 3]),
  variance_for_se = test((b[["Wind"]] + 2) / V["Wind", "Wind"]), one_tail = list(p_value = pt(t, df)),
  z_for_t = list(p_value = 2 * pnorm(t)))
tests <- function(p) list(p_values = plain(p), significant = I(X[p < 0.01]))
out$significant <- list(right = tests(tab[X, 4]),
  one_at_a_time = tests(sapply(X, function(x) cor.test(air[[x]], air$Ozone)$p.value)),
  one_tail = tests(pt(-abs(tab[X, 3]), df)), z_for_t = tests(2 * pnorm(-abs(tab[X, 3]))),
  sequential_for_partial = tests(anova(fit)[X, 5]),
  wrong_threshold = list(significant = I(X[tab[X, 4] < 0.05])))
out$intervals <- lapply(list(right = confint(fit), z_for_t = confint.default(fit),
  wrong_level = confint(fit, level = 0.9), wrong_level = confint(fit, level = 0.99)),
  function(x) list(intervals = rows(x)))
out$interval <- lapply(list(right = confint(fit, "Wind", 0.9), z_for_t = confint.default(fit, "Wind", 0.9),
  wrong_level = confint(fit, "Wind", 0.8), wrong_level = confint(fit, "Wind"),
  wrong_level = confint(fit, "Wind", 0.99)), function(x) list(interval = plain(x)))
gap <- coef(summary(lm(Ozone ~ Solar + Wind + I(Wind + Temp), all)))["Wind", ]
total <- coef(summary(lm(Ozone ~ Solar + Wind + I(Temp - Wind), all)))["Wind", ]
out$difference <- list(right = list(difference = gap[[1]], se = gap[[2]]),
  covariance_ignored = list(se = sqrt(sum(se[3:4]^2))), sum_for_difference = list(se = total[[2]]),
  variance_for_se = list(se = gap[[2]]^2))
scaled <- data.frame(scale(air)); zfit <- lm(Ozone ~ Solar + Wind + Temp, scaled); pair <- c("Solar", "Temp")
equal <- function(data) anova(lm(Ozone ~ I(Solar + Temp) + Wind, data), lm(Ozone ~ Solar + Wind + Temp, data))[2, 6]
out$standardized_slopes <- list(right = list(slopes = plain(coef(zfit)[pair]), p_value = equal(scaled)),
  raw_slopes = list(slopes = plain(b[pair])), raw_slopes = list(p_value = equal(air)),
  response_unscaled = list(slopes = plain(coef(lm(air$Ozone ~ Solar + Wind + Temp, scaled))[pair])),
  correlations_for_slopes = list(slopes = plain(cor(air)[pair, "Ozone"])),
  covariance_ignored = list(p_value = tails(plain(diff(coef(zfit)[pair])) / sqrt(sum(diag(vcov(zfit))[pair])), df)))
shift <- 1 / se[["Wind"]]; miss <- diff(pt(qt(c(0.025, 0.975), df), df, shift))
out$power <- lapply(list(right = 1 - miss, miss_for_power = miss,
  z_for_t = 1 - diff(pnorm(qnorm(c(0.025, 0.975)), shift))), function(x) list(power = x))

out$sums_of_squares <- list(right = list(sst = sst, ssr = ssr, sse = sse),
  sse_ssr_swapped = list(ssr = sse, sse = ssr),
  squares_about_zero = list(sst = sum(air$Ozone^2), ssr = sum(fitted(fit)^2)))
out$r_squared <- lapply(list(right = s$r.squared, adjusted_for_r2 = s$adj.r.squared,
  sse_ssr_swapped = sse / sst, correlation_for_r2 = cor(fitted(fit), air$Ozone),
  no_intercept = summary(origin)$r.squared), function(x) list(r2 = x))
ftest <- function(f, df1, df2) list(f = f, p_value = pf(f, df1, df2, lower.tail = FALSE))
overall <- function(m) do.call(ftest, as.list(plain(summary(m)$fstatistic)))
counted <- function(id, counts, df1, df2) setNames(list(counts,
  c(counts, ftest(s$fstatistic[[1]], df1, df2)), c(counts, ftest(ssr / df1 / (sse / df2), df1, df2))), rep(id, 3))
out$overall_f <- c(list(right = c(overall(fit), df1 = 3, df2 = df), sum_for_mean_square = list(f = ssr / sse),
  no_intercept = c(overall(origin), df1 = 3, df2 = n - 3), incomplete_counted = list(df2 = nrow(all) - 4)),
  counted("intercept_as_slope", list(df1 = 4), 4, df), counted("df_swapped", list(df1 = df, df2 = 3), df, 3),
  counted("n_minus_1", list(df2 = n - 1), 3, n - 1), counted("n_minus_k", list(df2 = n - 3), 3, n - 3))
between <- function(a, b) list(f = anova(a, b)[2, 5], p_value = anova(a, b)[2, 6])
others <- lm(Ozone ~ Solar + Wind, air)
out$partial_f <- list(right = between(small, fit),
  sequential_for_partial = ftest(sum(anova(fit)[1:2, 2]) / 2 / s2, 2, df), digits_lost = list(),
  overall_for_partial = overall(fit), overall_for_partial = overall(small),
  overall_for_partial = overall(others), test_turned_round = between(others, fit),
  restrictions_forgotten = list(f = (deviance(small) - sse) / s2), f_from_t = list(f = mean(tab[2:3, 3]^2)))
cheese <- read.csv("data/cheddar.csv")
full <- lm(taste ~ Acetic + H2S + Lactic, cheese); reduced <- lm(taste ~ H2S + Lactic, cheese)
r2 <- round(c(summary(full)$r.squared, summary(reduced)$r.squared), 4)
out$printed_f <- list(right = between(reduced, full), digits_lost = list(f = (r2[1] - r2[2]) / (1 - r2[1]) * 26))
held <- lm(Ozone ~ Solar + offset(-2 * Wind + 2 * Temp), air)
out$joint_test <- list(right = between(held, fit), tested_against_zero = between(lm(Ozone ~ Solar, air), fit),
  restrictions_forgotten = list(f = (deviance(held) - sse) / s2),
  f_from_t = list(f = mean(((b[3:4] - c(-2, 2)) / se[3:4])^2)))
out$sequential <- list(right = list(ss = anova(fit)["Wind", 2], f = anova(fit)["Wind", 4]),
  partial_for_sequential = list(ss = drop1(fit)["Wind", 2], f = drop1(fit, test = "F")["Wind", 5]))

new <- data.frame(Solar = 250, Wind = 8, Temp = 85)
ends <- function(x) setNames(as.list(plain(x)), c("point", "lower", "upper"))
around <- function(centre, margin) centre + c(0, -margin, margin)
for_one <- function(m, back = identity) {
  p <- predict(m, new, se.fit = TRUE)
  at <- function(level) ends(back(predict(m, new, interval = "prediction", level = level)))
  list(right = at(0.95), mean_for_prediction = ends(back(predict(m, new, interval = "confidence"))),
    z_for_t = ends(back(predict(m, new, interval = "prediction", scale = sigma(m), df = Inf))),
    fit_error_ignored = ends(back(around(p$fit, qt(0.975, p$df) * sigma(m)))),
    no_leading_one = list(point = back(sum(coef(m)[-1] * new[names(coef(m))[-1]]))),
    wrong_level = at(0.9), wrong_level = at(0.99))
}
out$prediction_interval <- c(for_one(two),
  list(values_swapped = ends(predict(two, data.frame(Wind = 85, Temp = 8), interval = "prediction"))))
logs <- plain(predict(logged, new, interval = "prediction"))
out$log_prediction <- c(for_one(logged, exp), list(left_on_log_scale = ends(logs), wrong_base = ends(10^logs),
  margin_transformed = ends(around(exp(logs[1]), exp(logs[3] - logs[1])))[-1],
  mean_correction = list(point = exp(logs[1] + sigma(logged)^2 / 2))))
at <- function(...) ends(predict(fit, new, interval = "confidence", ...))
out$mean_interval <- list(right = at(), prediction_for_mean = for_one(fit)$right,
  z_for_t = at(scale = sigma(fit), df = Inf), wrong_level = at(level = 0.9), wrong_level = at(level = 0.99))
h0 <- plain(predict(fit, new, se.fit = TRUE)$se.fit^2 / s2)
out$extrapolation <- list(right = list(h0 = h0, largest = max(hatvalues(fit))), one_plus_leverage = list(h0 = 1 + h0))

out$correlations <- lapply(list(right = cor(air)[X, "Ozone"], covariance_for_correlation = cov(air)[X, "Ozone"],
  squared_correlations = cor(air)[X, "Ozone"]^2), function(x) list(correlations = plain(x)))
r <- rstandard(fit)
kinds <- list(right = r, raw_residuals = resid(fit), leverage_ignored = resid(fit) / sigma(fit),
  studentised_for_standardised = rstudent(fit), sign_reversed = -r)
out$standardized_residuals <- lapply(kinds, function(x) list(standardized = plain(x)))
out$largest_residual <- lapply(kinds, function(x) list(largest = max(x)))
one <- function(i, x = rstudent(fit)) list(leverage = hatvalues(fit)[[i]], studentized = x[[i]])
out$one_row <- list(right = one("9"), standardised_for_studentised = one("9", r), position_for_label = one(10))
ks <- function(x) suppressWarnings(ks.test(x, "pnorm", exact = TRUE))
normal <- function(x) list(d = plain(ks(x)$statistic), shapiro_p = shapiro.test(x)$p.value)
out$normality <- list(right = normal(r), raw_residuals = normal(resid(fit)), raw_residuals = normal(resid(fit))[2],
  response_tested = normal(air$Ozone), w_for_p_value = list(shapiro_p = plain(shapiro.test(r)$statistic)),
  textbook_ks = list(shapiro_p = ks(r)$p.value))
cook <- cooks.distance(fit)
top <- function(x) list(row = as.integer(names(which.max(x))), distance = cook[[which.max(x)]])
out$most_influential <- list(right = top(cook), leverage_for_influence = top(hatvalues(fit)),
  position_for_label = list(row = plain(which.max(cook)) - 1))

out$adjusted_r_squared <- list(right = list(r2_adj = c(s$adj.r.squared, summary(two)$adj.r.squared)),
  r2_for_adjusted = list(r2_adj = c(s$r.squared, summary(two)$r.squared)))
deviation <- -2 * plain(logLik(fit))
out$criteria <- list(right = list(aic = AIC(fit), bic = BIC(fit)),
  sigma_not_counted = list(aic = deviation + 8, bic = deviation + 4 * log(n)))
left_out <- sapply(seq_len(n), function(i) air$Ozone[i] - predict(update(small, data = air[-i, ]), air[i, ]))
out$prediction_error <- list(right = list(press = sum(left_out^2), cp = extractAIC(small, scale = s2)[2]),
  sse_for_press = list(press = deviance(small)), own_sigma_in_cp = list(cp = 2))
cement <- read.csv("data/cement.csv"); xs <- paste0("x", 1:4)
sets <- unlist(lapply(1:4, function(k) combn(xs, k, simplify = FALSE)), recursive = FALSE)
fits <- lapply(sets, function(set) lm(reformulate(set, "y"), cement))
aic <- sapply(fits, AIC); bic <- sapply(fits, BIC)
pick <- function(i, values = aic) list(best = I(sets[[i]]), aic = values[i])
out$best_subset <- list(right = pick(which.min(aic)), largest_as_best = pick(which.max(aic)),
  choosing_by_r2 = pick(15), sigma_not_counted = list(aic = min(aic) - 2), other_criterion = pick(which.min(bic)),
  other_criterion = pick(which.min(bic), bic), runner_up = pick(order(aic)[2])[1])

out$strongest_pair <- list(right = list(pair = c("Temp", "Wind"), correlation = cor(air$Wind, air$Temp)),
  negative_overlooked = list(pair = c("Solar", "Temp"), correlation = cor(air$Solar, air$Temp)),
  sign_dropped = list(correlation = -cor(air$Wind, air$Temp)),
  covariance_for_correlation = list(correlation = cov(air$Wind, air$Temp)),
  estimates_correlation = list(correlation = cov2cor(V)["Wind", "Temp"]))
explained <- function(more) sapply(X, function(x) summary(lm(reformulate(c(setdiff(X, x), more), x), air))$r.squared)
inflated <- function(r2) list(vif = plain(1 / (1 - r2)), widening = sqrt(1 / (1 - max(r2))))
out$inflation <- list(right = inflated(explained("1")), variance_for_se = list(widening = 1 / (1 - max(explained("1")))),
  only_pairs = inflated(apply(cor(air[X])^2 - diag(3), 1, max)), response_in_vif = inflated(explained("Ozone")),
  vif_without_intercept = inflated(explained("0")), r2_for_vif = list(vif = plain(explained("1"))))
reversed <- coef(lm(Wind ~ Solar + Temp, air))[["Temp"]]
out$proxy <- list(right = list(gamma = coef(lm(Temp ~ Solar + Wind, air))[["Wind"]], slope = coef(others)[["Wind"]]),
  proxy_regression_reversed = list(gamma = reversed, slope = b[["Wind"]] + b[["Temp"]] * reversed),
  partial_as_marginal = list(slope = b[["Wind"]]))

lines <- unlist(lapply(names(out), function(recipe) lapply(seq_along(out[[recipe]]), function(i)
  toJSON(list(recipe, names(out[[recipe]])[i], out[[recipe]][[i]]), auto_unbox = TRUE, digits = I(9)))))
writeLines(c("[", paste(lines, collapse = ",\n"), "]"), "tests/exercises/recipes.json")
