# R's answers for weights, AR(1) and robust errors, and tests of the errors.
# From this folder: Rscript errors.R
suppressMessages({library(sandwich); library(lmtest); library(nlme); library(jsonlite)})
read <- function(name) read.csv(file.path("../../data", paste0(name, ".csv")), stringsAsFactors = TRUE)
pay <- read("salaries"); trees <- read("trees"); lake <- read("huron"); air <- read("airquality")
out <- list()

m <- lm(log(salary) ~ ., pay)
for (kind in paste0("HC", 0:3)) out[[kind]] <- sqrt(diag(vcovHC(m, kind)))
out$robust_anova <- car::Anova(m, vcov. = vcovHC(m))$F[1:5]
out$breusch_pagan <- with(bptest(m), c(statistic, parameter, p.value))
# dwtest has no exact p-value for so many rows, so this is Imhof's integral.
a <- eigen(crossprod(diff(qr.Q(m$qr, complete = TRUE)[, -(1:7)])))$values - dwtest(m)$statistic
imhof <- Vectorize(function(u) sin(sum(atan(a * u)) / 2) / u / exp(sum(log1p((a * u)^2)) / 4))
out$long_durbin_watson <- 0.5 - integrate(imhof, 0, Inf, rel.tol = 1e-10)$value / pi

m <- lm(Ozone ~ Wind + Solar, air, weights = Temp)
out$clustered <- coeftest(m, vcovCL(m, cluster = ~Month), df = 4)[, 4]

m <- lm(volume ~ diameter + height, trees)
out$durbin_watson <- with(dwtest(m), c(statistic, p.value))
out$short_durbin_watson <- dwtest(lm(volume ~ height, trees[1:6, ]))$p.value
out$tiny_durbin_watson <- dwtest(lm(level ~ year, lake))$p.value
b <- MASS::boxcox(m, lambda = seq(0, 1, 1e-4), plotit = FALSE)
out$box_cox <- c(b$x[which.max(b$y)], range(b$x[b$y > max(b$y) - qchisq(.95, 1) / 2]))
out$one_sided <- t.test(trees$height, mu = 70, alternative = "greater")$conf.int[1]

m <- lm(salary ~ rank * sex + service, pay, weights = 1 / since_phd)
out$weighted <- with(summary(m), c(sigma, r.squared, fstatistic[1], AIC(m), BIC(m)))
out$weighted_anova <- car::Anova(m)$`Sum Sq`
out$weighted_vif <- car::vif(update(m, . ~ rank + sex + service))[, 1]
# Whitening turns this model's one column into a column of ones, which is no intercept.
out$ratio_r2 <- summary(lm(volume ~ height - 1, trees, weights = 1 / height^2))$r.squared

serial <- function(d, ...) {
  g <- gls(level ~ year, d, corAR1(0.5, form = ~t), ...)
  c(coef(g$modelStruct$corStruct, unconstrained = FALSE), coef(g), sqrt(diag(vcov(g))), g$sigma,
    AIC(gls(level ~ year, d, corAR1(0.5, form = ~t), ..., method = "ML")))
}
lake$t <- lake$year
out$ar1 <- list(
  whole = serial(lake),
  gaps = serial(lake[lake$year %% 7 > 1, ]),
  negative = serial(transform(lake, level = (level - 579) * (-1)^year)),
  weighted = serial(transform(lake, v = year - 1800), weights = varFixed(~v))
)
write_json(out, "errors_r.json", digits = I(12), pretty = TRUE)
