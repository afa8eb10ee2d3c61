/** Reads option books as people save them, and writes the results. */
module dev.kernwell.books {
  requires transitive dev.kernwell.pricing;
  requires ch.randelshofer.fastdoubleparser;
  requires de.siegmar.fastcsv;
  requires org.dhatim.fastexcel.reader;
  requires static org.jspecify;

  exports dev.kernwell.books;
}
