from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.forward_msg_queue import ForwardMsgQueue

from pages.components.uploading import keep_uploads_through_reruns


def test_the_address_for_an_upload_outlasts_the_start_of_a_pass():
    keep_uploads_through_reruns()
    queue, answer = ForwardMsgQueue(), ForwardMsg(file_urls_response={"response_id": "1"})
    queue.enqueue(answer)
    queue.clear(retain_lifecycle_msgs=True)
    assert queue.flush() == [answer]
