"""Mends a race in Streamlit that loses a chosen file without a word.

The browser asks where to send a file. A pass of the page that begins just then, as when the file is dropped straight
after typing, clears the outgoing messages, and the answer with them.
"""

from streamlit.runtime import forward_msg_queue


def keep_uploads_through_reruns() -> None:
    forward_msg_queue._LIFECYCLE_MSG_TYPES |= {"file_urls_response"}
