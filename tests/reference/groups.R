# R's answers for splines, means, searches and shrinkage. From this folder: Rscript groups.R
# Each case is a Python expression, in which `d` is the named data set, and what R gets for it.
suppressMessages({library(emmeans); library(splines); library(sandwich); library(glmnet)})
emm_options(msg.interaction = FALSE, cov.keep = character(0))

cases <- list()
use <- function(data) {
  name <<- data
  d <<- read.csv(sprintf("../../data/%s.csv", data), stringsAsFactors = TRUE)
}
case <- function(python, value, rtol = 1e-7, atol = 1e-9)
  cases[[length(cases) + 1]] <<- list(data = name, python = python, expect = I(as.numeric(value)), rtol = rtol, atol = atol)
fitted_by <- function(formula, ...) do.call(lm, list(as.formula(formula), d, ...))

use("huron")
for (term in c("ns(year, 4)", "ns(year, df=1)", "ns(year, knots=c(1900, 1950))", "bs(year)", "bs(year, 6)",
               "ns(year, 3, Boundary.knots=c(1890, 1960))", "bs(year, knots=1920, degree=1)", "bs(year, df=5, degree=2)")) {
  m <- fitted_by(paste("level ~", term)); fit <- sprintf("mlr.lm('level ~ %s', d)", term)
  case(paste0(fit, ".coef"), coef(m))
  case(paste0(fit, ".predict({'year': [1860, 1900.5, 1972, 1980]})"), suppressWarnings(predict(m, data.frame(year = c(1860, 1900.5, 1972, 1980)))))
}

groups <- function(fit, arguments, e, adjusts = "tukey", rtol = 1e-7) {
  case(sprintf("%s.means(%s).iloc[:, :4].T", fit, arguments), unlist(as.data.frame(e)[c("emmean", "SE", "lower.CL", "upper.CL")]), rtol)
  for (adjust in adjusts) {
    s <- summary(contrast(e, "pairwise", adjust = adjust), infer = TRUE)  # R takes earlier less later
    case(sprintf("%s.pairwise(%s, adjust='%s').T", fit, arguments, adjust),
         c(-s$estimate, s$SE, -s$upper.CL, -s$lower.CL, s$p.value), max(rtol, 1e-4), 1e-5)
  }
}
every <- c("tukey", "bonferroni", "scheffe", "none")
use("warpbreaks")
m <- fitted_by("breaks ~ wool * tension"); fit <- "mlr.lm('breaks ~ wool * tension', d)"
groups(fit, "'tension', by='wool'", emmeans(m, "tension", by = "wool"), every)
groups(fit, "['wool', 'tension']", emmeans(m, c("tension", "wool")))
groups("mlr.lm('breaks ~ wool + tension', d)", "['wool', 'tension']", emmeans(fitted_by("breaks ~ wool + tension"), c("tension", "wool")), "scheffe")

use("salaries")
formula <- "salary ~ rank * discipline + sex + log(since_phd) + poly(service, 2)"
m <- fitted_by(formula); fit <- sprintf("mlr.lm('%s', d)", formula)
groups(fit, "'rank'", emmeans(m, "rank"), every)
groups(fit, "'discipline', by='rank', at={'service': 5}", emmeans(m, "discipline", by = "rank", at = list(service = 5)))
groups(paste0(fit, ".robust()"), "'rank'", emmeans(m, "rank", vcov. = vcovHC(m)), every)
groups(paste0(fit, ".robust(cluster='since_phd')"), "'rank'",
       emmeans(m, "rank", vcov. = vcovCL(m, cluster = d$since_phd), df = length(unique(d$since_phd)) - 1))
groups(sprintf("mlr.lm('%s', d, weights=1 / d['since_phd'])", formula), "'rank'", emmeans(fitted_by(formula, weights = 1 / d$since_phd), "rank"))
e <- contrast(emmeans(fitted_by("salary ~ rank"), "rank"), list(a = c(0, -1, 1), b = c(-1, .5, .5), c = c(-1, 1, 0)))
for (adjust in every[-1]) case(
  sprintf("mlr.lm('salary ~ rank', d).estimate('rank[Prof] - rank[AsstProf], (rank[Prof] + rank[AsstProf])/2, rank[AsstProf]', 0.9, '%s').T", adjust),
  unlist(summary(e, infer = TRUE, level = .9, adjust = adjust)[c("estimate", "SE", "lower.CL", "upper.CL", "p.value")]))

use("penguins")
formula <- "bill_depth ~ species * ns(bill_length, 2) + sex"; d <- droplevels(subset(d, !is.na(sex) & sex != ""))
groups(sprintf("mlr.lm('%s', d)", formula), "'species'", emmeans(fitted_by(formula), "species"))

use("airquality")
groups("mlr.lm('Ozone ~ factor(Month) + Wind', d)", "'Month'", emmeans(fitted_by("Ozone ~ factor(Month) + Wind"), "Month"))
d$t <- seq_len(nrow(d)); d$month <- factor(d$Month)
g <- nlme::gls(Temp ~ month + Wind, d, correlation = nlme::corAR1(form = ~t))
groups("mlr.lm('Temp ~ factor(Month) + Wind', d, ar1=np.arange(len(d)))", "'Month'", emmeans(g, "month", mode = "df.error", df = 147), rtol = 2e-3)

search <- function(formula, weights = NULL) for (criterion in c("aic", "bic")) for (direction in c("backward", "forward", "both")) {
  d <<- na.omit(d); k <- if (criterion == "aic") 2 else log(nrow(d))
  full <- fitted_by(formula, weights = if (!is.null(weights)) d[[weights]])
  m <- step(if (direction == "forward") update(full, . ~ 1) else full, formula(full), direction = direction, k = k, trace = 0)
  call <- sprintf("mlr.stepwise('%s', d, '%s', direction='%s', weights=%s)", formula, criterion, direction, if (is.null(weights)) "None" else sQuote(weights, FALSE))
  case(sprintf("[*(s := %s).path['sse'], s.path['%s'].iloc[-1], s.fit.p]", call, criterion), c(m$anova[["Resid. Dev"]], AIC(m, k = k), m$rank))
}
use("airquality"); search("Ozone ~ (Solar + Wind + Temp)^2 + factor(Month) + poly(Day, 2)")
use("salaries"); search("log(salary) ~ (rank + discipline + sex + service)^2", "since_phd")
use("diabetes"); search("progression ~ .^2")

folds <- function(formula, k = 5) {
  fold <- (seq_len(nrow(d)) - 1) %% k; held <- numeric(nrow(d)); seen <- c()
  for (i in unique(fold)) {
    m <- lm(as.formula(formula), d[fold != i, ]); seen <- c(seen, residuals(m))
    held[fold == i] <- suppressWarnings(predict(m, d[fold == i, ]))
  }
  complete <- complete.cases(model.frame(as.formula(formula), d, na.action = na.pass))
  case(sprintf("[*(cv := mlr.cross_validate('%s', d, np.arange(len(d)) %% %d)).predictions.dropna(), cv.training_rmse]", formula, k),
       c(held[complete], sqrt(mean(seen^2))))
}
use("trees"); folds("log(volume) ~ diameter + height"); folds("volume ~ ns(diameter, 3) + poly(height, 2)"); folds("volume ~ .", 31)
use("airquality"); folds("Ozone ~ factor(Month) + Solar")

shrunk <- function(formula, ridges, lassos) {
  m <- fitted_by(formula); X <- model.matrix(m)[, -1]; y <- model.response(model.frame(m))
  for (penalty in ridges) case(sprintf("mlr.ridge('%s', d, %g).coef", formula, penalty), coef(MASS::lm.ridge(as.formula(formula), d, lambda = penalty)))
  for (penalty in lassos) case(sprintf("mlr.lasso('%s', d, %g).coef", formula, penalty),
    as.matrix(coef(glmnet(X, y, lambda = penalty, thresh = 1e-24, maxit = 1e8))), 1e-5)
  top <- max(abs(crossprod(scale(X) * sqrt(length(y) / (length(y) - 1)), y))) / length(y)
  cv <- cv.glmnet(X, y, lambda = top * 10^seq(0, -4, length.out = 100), foldid = (seq_along(y) - 1) %% 4 + 1, thresh = 1e-20, maxit = 1e8)
  call <- sprintf("mlr.lasso('%s', d, folds=np.arange(len(d)) %% 4", formula)
  case(sprintf("[%s).penalty, %s, rule='1se').penalty]", call, call), c(cv$lambda.min, cv$lambda.1se))
  case(sprintf("%s).validation.iloc[::11].T", call), rbind(sqrt(cv$cvm), cv$cvsd / 2 / sqrt(cv$cvm))[, seq(1, 100, 11)] |> t(), 1e-5)
}
use("diabetes"); shrunk("progression ~ .", c(0, 0.5, 30), c(0.01, 0.09, 3, 50))
use("salaries"); shrunk("salary ~ rank * sex + discipline + service", 10, 500)
use("cement"); shrunk(paste(names(d)[5], "~ ."), 0.1, 0.2)

lines <- sapply(cases, jsonlite::toJSON, auto_unbox = TRUE, digits = I(10))
writeLines(c("[", paste(lines, collapse = ",\n"), "]"), "groups_r.json")
