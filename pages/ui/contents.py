"""The pages in order: Home, the eight steps that are the main road, and the groups that lie beyond it."""

from pathlib import Path
from typing import NamedTuple


class Entry(NamedTuple):
    script: str
    short: str  # for a link
    title: str  # for the browser's tab
    about: str = ""  # for the menu
    for_quantity: str = ""  # in place of `short`, if that is only true of classes

    def label(self, is_quantity: bool) -> str:
        return self.for_quantity if is_quantity and self.for_quantity else self.short

    @property
    def path(self) -> str:
        return self.script.partition("_")[2]

    @property
    def file(self) -> Path:
        return Path(__file__).parent.parent / f"{self.script}.py"


HOME = Entry("0_Home", "Home", "Decision Tree Tutor")
STEPS = [
    Entry("1_Dataset", "Table", "The table"),
    Entry("2_Parent_entropy", "Entropy", "Parent entropy", for_quantity="Spread"),
    Entry("3_Best_feature", "Best feature", "Best feature"),
    Entry("4_Root_node", "Root", "Root node"),
    Entry("5_Child_entropy", "Gain", "Child entropy and gain"),
    Entry("6_Whole_tree", "Whole tree", "Whole tree"),
    Entry("7_Classify", "Classify", "Classify"),
    Entry("8_Tree_vs_network", "Network", "Tree vs network"),
]
BEYOND = {
    "Going further": [
        Entry("9_Build_your_own", "Build your own", "Build your own", "Choose every question yourself."),
        Entry("10_Overfitting", "Overfitting", "Overfitting", "See why a bigger tree can be a worse one."),
        Entry("15_Pruning", "Pruning", "Pruning", "Cut off the branches that are not worth keeping."),
        Entry("16_Forest", "Forest", "Bagging and random forests", "Grow many trees, and let them vote."),
        Entry("17_Boosting", "Boosting", "Boosting", "Let each tree mend the mistakes of the last."),
        Entry("11_Code", "Code", "Code", "Read the whole method in plain Python."),
        Entry("14_Glossary", "Glossary", "Glossary", "Look up the words that the books use."),
    ],
    "For a class": [
        Entry("12_Practice", "Practice", "Practice", "Do the sums, and have each one checked."),
        Entry("13_Worksheets", "Worksheets", "Worksheets", "Print a different table for each student."),
        Entry("18_Marking", "Marking", "Marking", "Mark the class's answers, and see its slips."),
    ],
}
PAGES = {entry.path: entry for group in ([HOME], STEPS, *BEYOND.values()) for entry in group}
