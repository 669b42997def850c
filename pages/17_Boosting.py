from pages.ui import adaboost, course, gradient, many

course.begin(wide=True)
if many.boosting_kind() == "adaboost":
    adaboost.show()
else:
    gradient.show()
