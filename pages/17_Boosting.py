from pages.ui import course, many

course.begin("Can a tree learn from the last tree's mistakes?")
model = many.boosting()
many.tell(model)
if model.members:
    many.open_tree(model, 0)
