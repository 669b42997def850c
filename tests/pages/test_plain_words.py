"""What a beginner must be told, on the rent lesson."""

from driving import start, visit


def test_each_number_has_its_name_and_each_thing_has_one():
    app = start(lesson="rent")
    assert "In “Size”, 25 means 25 m²." in visit(app, "Dataset")
    assert "y is a row's Rent ₹000" in visit(app, "Parent_entropy")
    assert "its variance reduction rises from 16.333 to 25." in visit(app, "Best_feature")
    assert "Rent ₹000 5 30" in visit(app, "Root_node")
