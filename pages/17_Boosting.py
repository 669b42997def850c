from pages.ui import adaboost, course, many

course.begin(wide=True)
if many.boosting_kind() == "adaboost":
    adaboost.show()
