"""The shell around every page: the course's links, the table, and then the page itself."""

import streamlit as st
from starlette.middleware import Middleware

from dtree_core import server
from dtree_core.learn.warm_up import compile_in_the_background
from dtree_core.server.files import Files


def shell() -> None:
    # Not at the top: components can only be registered once the server is running.
    from pages.ui import address, assets, branch, browser, course, editor, member, panel, pruning, state, widgets

    st.set_page_config(page_title="Decision Tree Tutor", page_icon=assets.ICON, layout="wide")
    page = course.navigate()
    editor.take_edits()
    state.take_changes()
    browser.take_report()
    address.follow()

    unseen = st.container(key="unseen")
    page_column = st.container(key="page-column")
    with page_column:  # growing a large tree shows a spinner
        member.keep_to(page.url_path)
        branch.keep_to_it()
    address.write()
    with unseen:
        course.show_the_way(page)
        browser.keep_lessons()
    # The editor lives here and not in a page, so that an edit made on the way to another page is not lost.
    with st.container(key="table-column"):
        panel.draw(page.url_path)
    with page_column:
        widgets.notices()
        member.tell_above()
        pruning.tell_above(page.url_path)
        course.run(page)


if __name__ == "__main__":
    shell()
else:  # `streamlit run` finds the `st.App`, and so imports this file once, before it listens
    server.call_no_other_host()
    compile_in_the_background()
    app = st.App(__file__, middleware=[Middleware(Files)])
