import streamlit as st

rows = st.data_editor([{"Customer": name, "Age": "30", "Salary": "40"} for name in "ABCDEF"], hide_index=False)
st.text(" ".join(row["Salary"] for row in rows))
