from pages.ui import course, many

course.begin("Can many trees do better than one?")
model = many.forest()
many.tell(model)
if model.members:
    many.open_tree(model, 0)
